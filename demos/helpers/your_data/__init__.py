"""What only demo 07 uses: who is compared, the test of growth, and the report."""
