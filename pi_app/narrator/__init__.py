"""Speaks the public story, and the orders to hands, beside the loop.

`script` decides what to say, `backlog` what is still worth saying, and `speaker` says it with one
of the `voices`, through the `loudspeaker`. All that any of them is given is the public `Scene`.
"""
