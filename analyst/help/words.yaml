# Words that say nothing about what is being asked.
ignored: >-
  a about actually after all also am an and any anyone anything are as at be been before being but by can could did do
  does doesn doing don for from get gets give go goes going got had happen happens has have he hello help here hi how if in
  into is isn it its just kind know let like long look looks make many may me mean means might more much must my need no
  not of ok on one or our out please possible really say see she should so some someone something stand still sure
  tell than thanks that the their them then there these they thing things this those to too up us use used using ve
  able allow allowed available cope deal fewer handle handles press click support supported supports
  want was way we were what when where whether which who why will with won would you your

# Readers' words, and the docs' words for the same thing. Single words only.
synonyms:
  - upload, import, load, bring
  - excel, xlsx, spreadsheet, workbook
  - export, download
  - delete, remove, forget, erase
  - deploy, host, publish
  - login, signin, auth, authentication, password
  - model, llm, ai, gpt, chatgpt
  - forecast, predict, prediction, projection, estimate
  - anomaly, unusual, outlier, alert, spike, odd
  - briefing, report, summary, digest
  - email, mail, smtp
  - webhook, slack, teams
  - warehouse, postgres, postgresql, database
  - limit, maximum, max, big, large, size
  - allowance, budget, quota, spend, bill, cap
  - chart, graph, plot
  - image, picture, png
  - share, colleague
  - sent, send, privacy, private, leave
  - invented, hallucinate, hallucination, fabricate
  - record, recording, replay, playback
  - speech, aloud, voice, speak, sound, audio
  - setting, variable, configure, configuration
  - memory, ram
  - fast, speed, slow, quick, performance
  - accuracy, accurate, reliable
  - correct, fix, wrong
  - extend, append, update, refresh
  - write, modify, alter, overwrite
  - slipping, churn, lapsed
  - schedule, cron, automatically
  - target, budget, quota
  - install, setup
  - offline, internet, network
  - fiscal, financial
  - theme, mode
  - safe, confidential, secure, security, sandbox, confined
  - outage, down, fails
  - timeout, seconds
  - bought, buy
  - rights, permission, restrict
  - format, type
  - stored, kept, saved
  - stop, prevent
  - start, begin, beginner
  - slides, powerpoint, deck, presentation
  - conversation, chat
  - figure, number
