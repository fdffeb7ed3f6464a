"""The side panel: the test points, and a tab for each question."""
