"""The request of /audit. The lines of a log in Tjueen's own format are its rounds."""

from tjueen.disputes.endpoint import DisputeRequestSchema
from tjueen.schemas.requests import RoundsSchema, id_field, rounds_field, rules_field


class AuditedRoundSchema(DisputeRequestSchema):
    """A round as it was played and paid, as for /dispute."""

    id = id_field()


class AuditRequestSchema(RoundsSchema):
    """A log to check."""

    rules = rules_field("The rules that are known. The others are worked out from the log. A preset states them all.")
    rounds = rounds_field(AuditedRoundSchema())
