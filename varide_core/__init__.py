"""VarIDE: find, explain and annotate multiword expressions."""
