"""Making a station in the browser: the files that its forms stand for, uploads, and its jobs."""
