# Model-written and model-labelled. A passage answers a question if its page, heading or text holds one of the phrases.
# The `tuning` questions were used while the search was being written. The `held_out` ones were not.
tuning:
  How do I upload my own data?: [drop a sales export]
  What file types can I load?: [The formats are CSV]
  How big can an upload be?: [200 MB]
  Is my spreadsheet stored on the server?: [for its browser session alone, removed when their session ends]
  What is sent to a model?: [What a model is sent]
  Do I need an API key?: [works with no model, works without one, no key]
  Where do I paste my Groq key?: [key that you paste, key that a visitor pastes]
  How do I share an answer?: [A link to a governed answer]
  Can I download a chart as a picture?: ["PNG, SVG"]
  How do I switch to dark mode?: [dark theme]
  What does governed metrics mean?: [come from the data set's defined metrics]
  Can the AI delete my data?: [The data is read-only, "Read-only, in layers"]
  How does it stop the model inventing numbers?: [The figure check]
  How are forecasts made?: [": forecast"]
  How do I email the briefing every Monday?: [SMTP, cron]
  Can I post the briefing to Slack?: [webhook]
  How do I connect Postgres?: [Connect one, "postgresql://"]
  How do I require a login?: ["[auth]"]
  How do I stop visitors running up my OpenAI bill?: [spending cap]
  How do I record a conversation?: [choose **Record**]
  What does abstained mean on the scorecard?: [": Marks"]
  How do I add a synonym?: [Teaching it words, synonyms]
  My dates are read the wrong way round: [day-first]
  How do I plant an anomaly?: [": Plant"]
  Is there a REST API?: [": HTTP", API over HTTP]
  How do I drill down with the keyboard?: [Drill with a keyboard]
  Where does the AdventureWorks data come from?: [": AdventureWorks"]
  How do I run the tests?: [make test]
  How do I set the fiscal year?: [fiscal_year_start, the fiscal year]
  What happens when the token allowance runs out?: [planner carries on]
held_out:
  Can I combine several CSV files?: [several files of one shape]
  Does it handle subtotal rows in my export?: [subtotal rows]
  How do I add next week's sales to a saved data set?: [--extend]
  What encodings are supported?: [UTF-16]
  Can I join a second sheet?: [offered as a join, --join]
  Which models are the default?: [gpt-oss-20b]
  What if the provider is down?: [When a provider fails]
  Can I edit the SQL and run it again?: [Edit and run]
  What is the difference between the stakeholder and developer views?: [Stakeholder tells]
  How many answers does a conversation keep?: [last 40 answers]
  How do I make a pivot table?: [Pivot across]
  Is running Python safe?: [The Python sandbox]
  How long can a query run before it times out?: [30 s each]
  Why is Python switched off?: [libseccomp2]
  Can I use it from Claude Desktop with MCP?: [": MCP"]
  How do I get an answer as JSON?: [--json]
  Does it work with Trino?: ["trino://", ": Connect one"]
  How much memory does the server need?: [1 GB]
  Can I publish recordings as a website?: [A static site]
  Why is there no sound when I press read aloud?: [no English voice]
  Can I write my own scorecard cases?: [": Cases"]
  What does last quarter mean?: [": Periods"]
  Can I ask a follow-up question?: [Follow-ups]
  How do I find customers who stopped buying?: [Slipping accounts]
  How do I define a new metric?: [": Metrics", "A metric, dimension or synonym"]
  What is the price volume mix bridge?: [The bridge]
  Can I get the briefing as a PDF?: [PDF]
  How do I get fewer alerts?: [sensitivity]
  Is the retailer data real?: [": The retailer"]
  Can I restrict which rows a user sees?: [no rights by row]
unanswerable:
  - What is the weather in Paris?
  - Give me a recipe for pancakes
  - Does it integrate with Salesforce?
  - Who won the World Cup?
  - Is there an iPhone app?
  - How do I cancel my subscription?
  - Can I connect to Snowflake?
  - What is the phone number for support?
  - Tell me a joke
  - How do I train a neural network?
