"""Win chances by backward induction, and its two shortcuts for a single round."""
