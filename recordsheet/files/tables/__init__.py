"""Designs in CSV files and workbooks."""
