# An agent may be newer than the API, so fields that are not known are ignored.
tag: Agents
routes:
  POST /v1/agent/join:
    id: join
    summary: Spend a join token
    takes:
      type: object
      additionalProperties: true
      required: [secretSha256]
      properties:
        secretSha256: {type: string, pattern: "^[0-9a-f]{64}$"}
    gives:
      200:
        type: object
        required: [box, enrollment]
        properties:
          box: {type: string}
          enrollment: {type: string}
  POST /v1/agent/poll:
    id: poll
    summary: Show a sign of life, and ask for tasks
    takes:
      type: object
      additionalProperties: true
      required: [interval]
      properties:
        version: {type: string}
        interval: {type: string, format: duration}
        advertise: {type: string}
        doing: {$ref: TextsByName}
        troubles: {$ref: Texts}
        router: {type: boolean}
    gives:
      200:
        type: object
        required: [busy, fenced, tasks]
        properties:
          busy: {type: boolean}
          urgent: {type: boolean}
          fenced: {type: boolean}
          tasks: {type: array, items: {$ref: Task}}
  GET /v1/agent/tasks/{id}:
    id: getTask
    summary: Fetch a task, with the secrets that it names
    gives:
      200:
        type: object
        required: [task, input, secrets]
        properties:
          task: {$ref: Task}
          input: {description: It depends on the task's type.}
          secrets: {$ref: TextsByName}
          validFor: {type: string, format: duration}
  POST /v1/agent/tasks/{id}/urls:
    id: signUrls
    summary: Get short-lived URLs for a task's blobs
    takes:
      type: object
      additionalProperties: true
      properties:
        names: {type: array, maxItems: 200, items: {type: string}}
        upload: {type: boolean}
    gives:
      200:
        type: object
        required: [urls]
        properties:
          urls: {$ref: Texts}
  PUT /v1/agent/tasks/{id}/report:
    id: reportTask
    summary: Answer a task, with a result or a refusal
    takes:
      type: object
      additionalProperties: true
      properties:
        result: {description: It depends on the task's type.}
        refusal: {type: string}
    gives: {200: Nothing}
schemas:
  Task:
    type: object
    required: [id, type, operation, subject, generation, sequence]
    properties:
      id: {type: string}
      type: {type: string}
      operation: {type: string}
      subject: {type: string}
      generation: {type: integer}
      sequence: {type: integer}
