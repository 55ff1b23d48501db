"""The words in the tables of the review's experiments, for those who write and who read them."""

MAIN_SHARE = 0.05  # of the rows, which the expert answers

# Methods
OURS, BY_HAND = "review", "review, final_label"
FOR_LABELS, FEWEST = "review, goal labels", "review, goal labels, fewest errors"
CLEANLAB, DAWID_SKENE = "cleanlab", "Dawid and Skene"
DECLARED, LATER = "declared", "asked for later"
PLAIN, NAIVE = "plain sample", "corrected_label as the truth"
PPI, PLAIN_PPI = "ppi_py", "plain PPI"

# Cases
REAL, ERRING = "as it is", "erring expert (simulated)"
SKIPS, GROWN = "skips (simulated)", "growth (simulated)"

# Measures and questions
MEAN_RECALL, MACRO_F1 = "mean recall", "macro-F1"
GROUP, COEFFICIENT, TOTAL = "group", "coefficient", "total"
DIFFERENCE, RECALL_CHECK = "difference", "recall check"
