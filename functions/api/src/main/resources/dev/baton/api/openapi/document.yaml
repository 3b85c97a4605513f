# What OpenApi.java adds the routes and their schemas to.
openapi: 3.1.0
info:
  title: Baton
  version: "1"
  description: >-
    Hands running infrastructure over without dropping it. Absent parts are left out of a reply, and
    later releases may add fields to it. After a 429 or a 503, send the same request again.
    In a route's x-scope, OWNER is the app of the stored record, and APP one that the request names
    or that a list is cut down to. The tokens of a joiner, a box and a runner have no scopes, and
    reach only their own routes and their own work.
servers:
  - url: /
security:
  - token: []
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  parameters:
    key:
      name: Idempotency-Key
      in: header
      description: >-
        The same key with the same request gives the same answer, and does nothing twice. Keys that
        begin with upkeep/, expire/, lock/, or an operation's id and /, are Baton's own.
      schema: {type: string, minLength: 1, maxLength: 200}
    match:
      name: If-Match
      in: header
      description: The ETag of an earlier reply. The request is refused if it is out of date.
      schema: {type: string}
    limit:
      name: limit
      in: query
      schema: {type: integer, minimum: 1, maximum: 100, default: 20}
    cursor:
      name: cursor
      in: query
      description: The nextCursor of the page before. A page can be empty and not the last.
      schema: {type: string, maxLength: 253}
    place:
      name: cursor
      in: query
      description: The nextCursor of the page before.
      schema: {type: string}
    app:
      name: app
      in: query
      schema: {$ref: Name}
  responses:
    Error:
      description: A refusal, or a fault.
      content:
        application/json:
          schema:
            type: object
            required: [error]
            properties:
              error: {$ref: Cause}
  schemas:
    Name:
      type: string
      description: Lower-case letters, digits and inner hyphens.
      minLength: 1
      maxLength: 63
    Time: {type: string, format: date-time}
    Duration: {type: string, examples: [500ms, 90s, 1h30m, 3d]}
    Reason: {type: string, minLength: 1}
    Texts: {type: array, items: {type: string}}
    TextsByName: {type: object, additionalProperties: {type: string}}
    Nothing: {type: object, properties: {}}
    Cause:
      type: object
      required: [code, message]
      properties:
        code: {type: string, description: "A stable name, for scripts."}
        message: {type: string}
    Rehearsal:
      type: object
      description: What a dry run would have done.
      required: [summary]
      properties:
        dryRun: {type: boolean}
        summary: {type: string}
