"""Speed, measured beside peers. `make bench` runs every part."""
