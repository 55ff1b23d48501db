"""The online learner of Malagò, Cesa-Bianchi and Renders. Knows nothing of files or plots."""
