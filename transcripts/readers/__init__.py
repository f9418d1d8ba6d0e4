"""One reader per log format. Each turns a file into drafts; transcripts.formats chooses among them."""
