"""What the Snakefile needs: settings, the running of one step, and what is available."""
