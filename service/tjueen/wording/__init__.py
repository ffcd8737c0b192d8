"""Codes into sentences. Templates are English clauses, and the catalogues under locale/ translate them."""
