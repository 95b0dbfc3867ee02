"""Dependency trees to the tuple features of Paul, Zhai and Girju (2010), section 2.2."""
