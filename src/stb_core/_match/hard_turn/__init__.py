"""What each final score of its present turn is worth to Hard."""
