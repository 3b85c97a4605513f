tag: Operations
routes:
  GET /v1/operations:
    id: listOperations
    summary: List operations, newest first
    parameters: [app, limit, cursor]
    gives: {200: {page: operations, of: Operation}}
  GET /v1/operations/{id}:
    id: getOperation
    summary: Show an operation
    gives: {200: Operation}
  GET /v1/operations/{id}/events:
    id: listEvents
    summary: Read up to 500 lines of an operation's timeline
    parameters:
      - {name: after, in: query, description: The last sequence that was read., schema: {type: integer, minimum: 0}}
    gives: {200: Timeline}
  GET /v1/operations/{id}/steps:
    id: listSteps
    summary: List the steps that an operation has taken, with their times and retries
    gives: {200: Steps}
  GET /v1/operations/{id}/explanation:
    id: getExplanation
    summary: Say where an operation stands and what to do next
    gives: {200: Explanation}
  POST /v1/operations/{id}/explanation:
    id: lookAtOperation
    summary: Ask for a new look at the provider, and give the explanation so far
    gives: {202: Explanation}
  POST /v1/operations/{id}/abort:
    id: abortOperation
    summary: Undo an operation that has not committed
    gives: {202: Operation}
  POST /v1/operations/{id}/approve:
    id: approveOperation
    summary: Let an operation that waits for approval go on
    gives: {202: Operation}
  POST /v1/operations/{id}/retry:
    id: retryOperation
    summary: Have a waiting operation try its step again
    gives: {202: Operation}
  POST /v1/operations/{id}/resolve:
    id: resolveEffect
    summary: Say whether an uncertain effect happened
    takes:
      type: object
      required: [effect, as, reason]
      properties:
        effect: {type: string}
        as: {enum: [applied, not-applied]}
        reason: {$ref: Reason}
    gives: {202: Operation}
schemas:
  Operation:
    type: object
    required: [id, kind, app, resource, requestedBy, requestedAt, state, step]
    properties:
      id: {type: string}
      kind: {type: string}
      app: {type: string}
      resource: {type: string}
      requestedBy: {type: string}
      requestedAt: {$ref: Time}
      state: {enum: [running, waiting, succeeded, failed, aborted]}
      step: {type: string}
      committed: {type: boolean, description: Whether it can now only go forward.}
      waiting:
        type: object
        required: [reason, next]
        properties:
          reason: {type: string}
          next: {type: string, description: The command that gets it going.}
      error: {$ref: Cause}
      warnings: {$ref: Texts}
      result: {type: object, description: Its fields depend on the kind.}
      endedAt: {$ref: Time}
  Timeline:
    type: object
    required: [events, more]
    properties:
      events: {type: array, items: {$ref: Event}}
      more: {type: boolean}
  Event:
    type: object
    required: [sequence, at, step, message]
    properties:
      sequence: {type: integer}
      at: {$ref: Time}
      step: {type: string}
      message: {type: string}
  Steps:
    type: object
    required: [steps, cut]
    properties:
      steps:
        type: array
        items:
          type: object
          required: [step, phase, startedAt, retries, commit, events, earlierEvents]
          properties:
            step: {type: string}
            phase: {enum: [forward, committed, undoing]}
            startedAt: {$ref: Time}
            endedAt: {$ref: Time}
            retries: {type: integer, description: "Tries after a failure, a lost worker or a person's retry."}
            commit: {type: boolean, description: Whether its end was the commit point.}
            events: {type: array, description: Its latest 20 lines., items: {$ref: Event}}
            earlierEvents: {type: integer}
      cut: {type: boolean, description: "Whether steps are missing, since the timeline has over 2,000 lines."}
  Explanation:
    type: object
    required: [operation, uncertain, next]
    properties:
      operation: {$ref: Operation}
      uncertain:
        type: array
        description: Calls that may or may not have happened.
        items:
          type: object
          required: [effect, sentAt]
          properties:
            effect: {type: string}
            sentAt: {$ref: Time}
      observation: {$ref: Observation}
      next: {type: string, description: The next safe command.}
      actions:
        type: array
        description: What the operation's state and the caller's scopes allow now.
        items:
          type: object
          required: [action, consequence]
          properties:
            action: {enum: [approve, retry, abort]}
            consequence: {type: string}
  Observation:
    type: object
    description: The latest look at the provider.
    required: [number, at]
    properties:
      number: {type: integer}
      at: {$ref: Time}
      seen:
        type: object
        description: >-
          For a deploy or a rollback, machines, each with state, part, serving and health (healthy,
          unhealthy, idle, crashed, unreachable, or else its state), and unlisted, the ids that Baton
          remembers and Fly did not list. For an operation on boxes, summary. For one on a run,
          runner, with its job and state.
      problem: {type: string}
