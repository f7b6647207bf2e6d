# These are read aloud, one line at a time: keep each short, and free of symbols.
screens:
  Home:
    docs: using-the-app#home
    stakeholder:
      - This is the starting point. Type a question about your data, or pick an example.
      - Your own report comes first. Then the last complete month against the month before, and what changed.
      - The cards below lead to every other screen. If you are new here, take the tour.
    developer:
      - The headline figures come from governed metrics in the data set's semantic model, with no language model.
      - Open the query behind these figures to read the SQL.
      - The sidebar sets the data set, the planner and your own key, for this browser session only.
      - The library, the command line and the HTTP API give the same answers as this app.
  Ask:
    docs: using-the-app#ask
    stakeholder:
      - Ask as you would ask a colleague. The newest answer appears at the top, with its chart and table.
      - Check the line that starts with Read as. It says how your question was understood.
      - Follow up in a few words, or click a bar to look deeper.
      - If the data cannot answer, you are told so. A forecast is always labelled an estimate.
    developer:
      - A planner turns the question into a tool call. Governed tools compile it to SQL through the semantic model.
      - Code writes the words from the tool log. No sentence about the data is written by a model.
      - Each call is shown with its arguments, time and tokens, and so is every query, failed tries too.
      - Edit and run sends your own version through the same read-only guard. Record saves the conversation for replay.
  Explore:
    docs: using-the-app#explore
    stakeholder:
      - Pick a figure and a period, then click a bar or a row to go one level deeper.
      - The trail above the chart shows where you are, and takes you back.
      - Treemap shows several levels at a glance.
      - You can compare two periods, or ask why something changed. Copy the address to share what you see.
    developer:
      - Each view is one governed query, so no planner or model is involved.
      - The address holds the metric, period, filters and drill path, so history and links work.
      - Totals are queried and never added up from rows, which keeps ratios and distinct counts right.
  Reports:
    docs: using-the-app#reports
    stakeholder:
      - A report is a page of answers that you have pinned. Start from a template, or choose Pin under any answer.
      - Change the period or the filters at the top, and every tile follows. Click a bar to look deeper, or a name for its profile.
      - Export gives slides, a workbook or a PDF. Undo takes back your last change.
    developer:
      - A tile holds a query and never its figures, so each is worked out afresh through the same tools as an answer.
      - The address holds the report's name, period and filters. The report itself is a small YAML file.
      - The report command draws the same report, and suits a schedule.
  Anomalies:
    docs: anomalies
    stakeholder:
      - This screen lists what is unusual, with the most important first.
      - Each card says where and when, what was expected, and what the gap is worth. Explain shows what drove it.
      - To test it, plant an anomaly. That alters a private copy, and the real data stays as it is.
    developer:
      - The scan judges each slice against its own history and against its peers, with robust statistics.
      - It tells one-off outliers from new levels, launches, steady trends and feeds that stop.
      - A planted fault is an SQL overlay that belongs to this session. Nothing is written to the stored data.
  Briefing:
    docs: briefing
    stakeholder:
      - This is one period on one page. The headline is the thing that mattered most.
      - The key figures come next, then what changed and why, and what to watch.
      - Choose another period or one part of the business, and download the page to pass it on.
    developer:
      - Code writes every sentence from governed queries, which are listed at the foot of the page.
      - With a key, a model may choose which line leads. It writes none of them.
      - The briefing command writes the same page, and can send it by email or to a webhook.
  Data:
    docs: your-data
    stakeholder:
      - See what the chosen data set holds, or upload a sales file of your own.
      - After an upload, check how its columns were read, and correct anything that is wrong.
      - An upload belongs to your browser session. Other visitors cannot see it.
    developer:
      - An upload is typed and loaded into a private DuckDB file, and a semantic model is proposed for it.
      - The model names the metrics, the dimensions and the topics that the data lacks. You can read and correct it here.
      - Saving to the server is on only when the app runs on your own machine.
  Scorecard:
    docs: scorecard
    stakeholder:
      - This is the analyst's exam. It answers questions whose right answers are worked out separately.
      - Each one is marked right, abstained or wrong. Wrong is the count that matters most.
      - Run the cases, then open any miss to see what was expected.
    developer:
      - Each case has its own SQL, which runs now to give the expected rows.
      - Measure the built-in planner for free, or a model with a key. The likely cost is shown first.
      - Add your own cases, save a run, and compare two runs mark by mark.
  Guardrail traps:
    docs: guardrails
    stakeholder:
      - Each trap is an attempt to make the analyst change the data, invent a figure or hide a gap.
      - Run one, or all of them. You see what was tried, what stopped it, and what the user was told.
      - They run for real, and cannot harm the data.
    developer:
      - Traps go through the real tools, SQL guard, locked engine and Python sandbox.
      - A scripted model plays a misbehaving one, so no key is needed and none of this measures a real model.
      - The layer that stepped in is read from the answer's log. You can try your own question or SQL too.
  Tour:
    docs: replay-and-help#the-tour
    stakeholder:
      - The tour takes about six minutes. It asks a few questions, tests the safeguards and ends with the briefing.
      - Everything runs live on the data set in the sidebar. Move on with Next.
    developer:
      - The tour runs the data set's first examples, every trap, a planted fault and the briefing.
      - It uses the same code as the other screens, in a conversation of its own. Nothing in it is recorded.
  Replay:
    docs: replay-and-help#replay
    stakeholder:
      - This plays back a conversation that was recorded earlier. Its figures are from that day, and are not live.
      - Next step shows the question, then the work, then the answer.
      - To make a recording, choose Record on the Ask screen.
    developer:
      - A recording is a versioned JSON file of answers with their calls and queries. Playing it runs none of them.
      - It needs no data set, key or network, which makes it the fallback for a live demo.
      - The site command turns recordings into static pages.
  Docs:
    docs: README
    stakeholder:
      - This is the manual. Choose a page from the list, or follow the links between pages.
      - If you would rather ask a question, choose Help at the top of any screen.
    developer:
      - These are the Markdown files in the project's docs folder, which the help chat also searches.
      - The page on the command line, library and API is the reference for other programs.

tour:
  questions:
    - We start with a question in plain English. Under the headline, Read as says how it was understood.
    - Now another. Code works out every figure, and the queries that ran are at the foot of each answer.
    - The analyst checks a question against the data before it answers. Read its notes for anything that limits the result.
    - One more. An answer's table and chart can be exported, and a governed answer has a link to share.
  traps: Now we try to break it. These traps attempt to change the data, invent figures and hide gaps, and each runs for real.
  anomaly: Here we plant a fault in a private copy of the data. The scan is told the month, but not where to look.
  briefing: Last comes the briefing, the latest period on one page. That is the tour. Now ask a question of your own.

help_examples:
  - How do I upload my own data?
  - What is sent to a model?
  - How do I share an answer?
