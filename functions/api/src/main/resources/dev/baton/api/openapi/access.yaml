tag: Access
routes:
  GET /v1/openapi.json:
    id: describeApi
    summary: Give this document
    gives: {200: {type: object}}
  GET /v1/whoami:
    id: whoAmI
    summary: Say whose token this is
    gives:
      200:
        type: object
        required: [name, actor, scopes]
        properties:
          name: {type: string}
          actor: {type: string, description: How the audit and operations name it.}
          scopes: {$ref: Texts}
          expiresAt: {$ref: Time}
  POST /v1/tokens:
    id: createToken
    summary: Make a token, which is shown only in this reply
    parameters: [key]
    takes:
      type: object
      required: [name, scopes]
      properties:
        name: {$ref: Name}
        scopes: {type: array, minItems: 1, maxItems: 50, items: {type: string, examples: ["shop:deploy"]}}
        ttl: {$ref: Duration}
        expiresAt: {$ref: Time}
        dryRun: {type: boolean}
    gives: {201: Token, 200: Token}
  GET /v1/tokens:
    id: listTokens
    summary: List the tokens that the caller administers
    parameters: [limit, cursor]
    gives: {200: {page: tokens, of: Token}}
  GET /v1/tokens/{name}:
    id: getToken
    summary: Show a token
    gives: {200: Token}
  DELETE /v1/tokens/{name}:
    id: revokeToken
    summary: Revoke a token
    gives: {200: Token}
  GET /v1/apps/{app}/policy:
    id: getPolicy
    summary: Say whether an app's deploys need a second person
    gives: {200: Policy}
  PUT /v1/apps/{app}/policy:
    id: setPolicy
    summary: Require a second person for an app's deploys, or stop doing so
    takes:
      type: object
      required: [requireSecondPerson]
      properties:
        requireSecondPerson: {type: boolean}
    gives: {200: Policy}
  GET /v1/audit:
    id: readAudit
    summary: List who did what, newest first
    parameters:
      - {name: since, in: query, description: "A time, or a duration ago.", schema: {type: string}}
      - {name: until, in: query, description: "A time, or a duration ago.", schema: {type: string}}
      - {name: actor, in: query, schema: {type: string}}
      - {name: action, in: query, schema: {type: string}}
      - {name: operation, in: query, schema: {type: string}}
      - app
      - limit
      - cursor
    gives: {200: {page: entries, of: AuditEntry}}
schemas:
  Token:
    type: object
    required: [name, actor, scopes, state, createdAt]
    properties:
      name: {type: string}
      actor: {type: string}
      scopes: {$ref: Texts}
      state: {enum: [active, expired, revoked]}
      createdBy: {type: string}
      createdAt: {$ref: Time}
      expiresAt: {$ref: Time}
      revokedBy: {type: string}
      revokedAt: {$ref: Time}
      made: {$ref: Texts, description: The working tokens that descend from it.}
      token: {type: string, description: The secret.}
      dryRun: {type: boolean}
  Policy:
    type: object
    required: [app, requireSecondPerson]
    properties:
      app: {type: string}
      requireSecondPerson: {type: boolean}
      changedBy: {type: string}
      changedAt: {$ref: Time}
  AuditEntry:
    type: object
    required: [id, at, actor, action, subject, outcome]
    properties:
      id: {type: string}
      at: {$ref: Time}
      actor: {type: string}
      action: {type: string}
      subject: {type: string}
      outcome: {enum: [done, unknown, refused]}
      app: {type: string}
      operation: {type: string}
      state: {type: string, description: Of the operation that it started.}
      reason: {type: string}
      details: {$ref: TextsByName}
      repeats:
        type: object
        properties:
          count: {type: integer}
          lastAt: {$ref: Time}
