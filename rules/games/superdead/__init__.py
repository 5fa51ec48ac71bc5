"""Super Dead: superheroes after the outbreak."""
