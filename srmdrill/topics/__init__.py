"""All statistics: a package for each topic, and in it a module for each problem kind."""
