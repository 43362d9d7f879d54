"""Read files as people save them. The formats are in demos/README.md."""
