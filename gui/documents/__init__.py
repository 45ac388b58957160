"""Opening, saving and recovering scenes, lesson drafts and hand-ins."""
