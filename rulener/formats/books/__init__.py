"""Files that hold their text in markup: TEI, OpenITI mARkdown, HTML and Word."""
