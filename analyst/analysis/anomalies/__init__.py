"""Find what is unusual.

checks      which measures and slices a scan looks at
panels      their history, added up by the engine
baselines   what each should have been
runs        the periods in which one was off
events      many runs, one event
wholes      outliers and steps in the scope's own series
trends      stops, steady growth and launches
scanning    all of those, ranked
"""
