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
