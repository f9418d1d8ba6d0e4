"""The pull-request retro: given only what was specified up front, could a fresh agent have got it right?"""
