"""Making DJs: new files, drafts from lore, character cards and auditions."""
