"""What cards do when they are laid. Each effect is one `CardEffect`, whole in one place."""
