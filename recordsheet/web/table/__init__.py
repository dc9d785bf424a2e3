"""What phones are shown, and what they may do. All of it runs on the live battle's thread."""
