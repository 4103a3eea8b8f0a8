"""From a teacher's solution notebook to the one that students get: `handout` makes it, and `audit` checks it."""
