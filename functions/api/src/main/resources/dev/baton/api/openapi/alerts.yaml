tag: Alerts
routes:
  GET /v1/attention:
    id: getAttention
    summary: List what needs a person, and the operations in progress
    parameters: [app]
    gives:
      200:
        type: object
        required: [attention, operations]
        properties:
          attention: {type: array, description: Most pressing first., items: {$ref: Concern}}
          operations: {type: array, items: {$ref: Operation}}
          moreAttention: {type: integer}
          moreOperations: {type: integer}
  POST /v1/webhooks:
    id: addWebhook
    summary: Add a webhook, whose signing secret is shown only in this reply
    parameters: [key]
    takes:
      type: object
      required: [url]
      properties:
        url: {type: string, maxLength: 2000, writeOnly: true}
        app: {$ref: Name}
        "on": {$ref: Texts, description: The types to send.}
        dryRun: {type: boolean}
    gives: {201: Webhook, 200: Webhook}
  GET /v1/webhooks:
    id: listWebhooks
    summary: List the webhooks that the caller administers
    gives:
      200:
        type: object
        required: [webhooks]
        properties:
          webhooks: {type: array, items: {$ref: Webhook}}
  GET /v1/webhooks/{id}:
    id: getWebhook
    summary: Show a webhook
    gives: {200: Webhook}
  DELETE /v1/webhooks/{id}:
    id: removeWebhook
    summary: Remove a webhook
    gives: {200: Webhook}
  POST /v1/webhooks/{id}/tests:
    id: testWebhook
    summary: Have a test sent; its result appears in the webhook's tests
    parameters: [key]
    gives:
      202:
        type: object
        required: [id, notice]
        properties:
          id: {type: string}
          notice: {type: string}
schemas:
  Webhook:
    type: object
    required: [host, "on"]
    properties:
      id: {type: string}
      host: {type: string, description: The rest of its URL is a secret.}
      app: {type: string}
      "on": {$ref: Texts}
      types: {$ref: Texts, description: What those stand for.}
      createdBy: {type: string}
      createdAt: {$ref: Time}
      pending: {type: integer}
      dropped: {type: integer}
      last: {$ref: Delivery}
      tests: {type: array, items: {$ref: Delivery}}
      failingSince: {$ref: Time}
      retryAt: {$ref: Time}
      secret: {type: string}
      warnings: {$ref: Texts}
      dryRun: {type: boolean}
      removed: {type: boolean}
  Delivery:
    type: object
    required: [notice, type, at, delivered, detail]
    properties:
      notice: {type: string}
      type: {type: string}
      at: {$ref: Time}
      delivered: {type: boolean}
      status: {type: integer}
      detail: {type: string}
  Concern:
    type: object
    required: [id, type, urgent, message, next]
    properties:
      id: {type: string}
      type: {type: string}
      urgent: {type: boolean}
      message: {type: string}
      next: {type: string, description: The command that deals with it.}
      app: {type: string}
      box: {type: string}
      operation: {type: string}
      kind: {type: string, description: That of its operation.}
      since: {$ref: Time}
