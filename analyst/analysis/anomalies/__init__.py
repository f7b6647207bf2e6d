"""Find what is unusual. `scanning.scan` returns the values in `alerts`, by these steps:

checks, shortlists, timeline   which measures, slices and periods a scan looks at
reading, item_rates, panels    their history, added up by the engine
baselines, measuring, survey   what each should have been, and how far off it was (statistics: robust)
runs, places, events           the periods in which a slice was off, and the one event behind many such runs
wholes, trends                 swings of the scope's own series; stops, steady growth and launches
alerting                       all of those, each told once
"""
