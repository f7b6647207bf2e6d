// Reads `data.lines` with the browser's own voice, and marks the line and word that it has reached.
// With no voice, the marks move at reading pace instead.
const MS_A_WORD = 380;
const START_MS = 3000; // a voice that has not begun by then never will

export default function ({ data, parentElement }) {
  const [button, status, captions] = ["button", "[role=status]", "p"].map((name) => parentElement.querySelector(name));
  const synth = window.speechSynthesis;
  const lines = data.lines.map((text) => Object.assign(document.createElement("span"), { textContent: text }));
  let run = 0; // events from an earlier reading are ignored
  let isPlaying = false;
  let timer;

  // One on the device comes first, since the others send the text to the browser's maker.
  function voice() {
    const english = (synth?.getVoices() ?? []).filter(({ lang }) => lang.startsWith("en"));
    return english.find((one) => one.localService && one.default) ?? english.find((one) => one.localService) ?? english[0];
  }

  function mark(current, at = -1) {
    lines.forEach((line, number) => {
      line.textContent = data.lines[number];
      line.setAttribute("aria-current", number === current);
    });
    lines[current]?.scrollIntoView({ block: "nearest" });
    const text = data.lines[current] ?? "";
    const word = at >= 0 && text.slice(at).match(/^\S+/)?.[0];
    if (word) {
      const spoken = Object.assign(document.createElement("u"), { textContent: word });
      lines[current].replaceChildren(text.slice(0, at), spoken, text.slice(at + word.length));
    }
  }

  function silence() {
    run += 1;
    clearTimeout(timer);
    if (isPlaying) synth?.cancel();
  }

  function stop() {
    silence();
    isPlaying = false;
    button.textContent = "Read aloud";
    status.textContent = "";
    mark(-1);
  }

  function play(number, chosen) {
    if (number === lines.length) return stop();
    mark(number);
    if (!chosen) {
      status.textContent = "This browser has no voice, so only the captions play.";
      timer = setTimeout(() => play(number + 1), data.lines[number].split(" ").length * MS_A_WORD);
      return;
    }
    const mine = run;
    const ifCurrent = (handle) => (event) => mine === run && handle(event);
    const goOnSilently = ifCurrent(() => (silence(), play(number)));
    const utterance = Object.assign(new SpeechSynthesisUtterance(data.lines[number]), { voice: chosen, lang: chosen.lang });
    utterance.onstart = ifCurrent(() => clearTimeout(timer));
    utterance.onboundary = ifCurrent(({ charIndex }) => mark(number, charIndex));
    utterance.onend = ifCurrent(() => (clearTimeout(timer), play(number + 1, chosen)));
    utterance.onerror = ifCurrent(({ error }) => (["interrupted", "canceled"].includes(error) ? stop() : goOnSilently()));
    timer = setTimeout(goOnSilently, START_MS);
    synth.speak(utterance);
  }

  button.onclick = () => {
    if (isPlaying) return stop();
    isPlaying = true;
    button.textContent = "Stop";
    synth?.cancel();
    play(0, voice());
  };
  captions.replaceChildren(...lines);
  parentElement.stopReading?.(); // new lines came, for a reader that is already on the page
  parentElement.stopReading = stop;
  voice(); // some browsers load their voices only once asked
  stop();
  return stop;
}
