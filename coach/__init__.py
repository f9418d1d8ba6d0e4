"""The thinking: plain async code on values, with no database, job engine or chat."""
