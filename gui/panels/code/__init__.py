"""The Code tab: an editor, the verdicts, and the student's descent beside ours."""
