# The published rules, with Legends that heed the chevrons before corners. The suite v2 races under these.
game: heat
version: 1
aggressive_legends: true
