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
schemas:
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
      since: {$ref: Time}
