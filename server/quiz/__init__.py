"""Quizzes: the model, Markdown in and out, and foreign formats."""
