tag: Capacity
routes:
  POST /v1/capacity:
    id: requestCapacity
    summary: Queue for VMs, or join the request that asks for the same
    parameters: [key]
    takes:
      type: object
      required: [name, mig, vms, runFor]
      properties:
        name: {type: string}
        project: {type: string, description: Needed unless the group is given by its URL.}
        zone: {type: string}
        mig: {type: string}
        vms: {type: integer, minimum: 1, maximum: 1000}
        runFor: {$ref: Duration}
        giveUpAfter: {$ref: Duration}
        description: {type: string}
        app: {$ref: Name}
        earlierVms: {$ref: Fate}
        dryRun: {type: boolean}
    gives: {202: Operation, 200: Rehearsal}
  GET /v1/capacity:
    id: listCapacity
    summary: List requests by name
    parameters: [limit, cursor]
    gives: {200: {page: capacity, of: Capacity}}
  GET /v1/capacity/{name}:
    id: getCapacity
    summary: Show a request
    gives: {200: Capacity}
  POST /v1/capacity/{name}/release:
    id: releaseCapacity
    summary: Leave the queue, or let go of a grant
    parameters: [key]
    takes:
      type: object
      properties:
        vms: {$ref: Fate}
        dryRun: {type: boolean}
    gives: {202: Operation, 200: Rehearsal}
  POST /v1/capacity-surveys:
    id: surveyCapacity
    summary: Search a project for requests that Baton has no record of
    parameters: [key]
    takes:
      type: object
      required: [project]
      properties:
        project: {type: string}
    gives: {202: Operation}
schemas:
  App:
    properties:
      capacity: {type: array, items: {$ref: Capacity}}
  Fate: {enum: [delete, keep]}
  Capacity:
    type: object
    required: [name, app, state, project, zone, mig, vms, runFor, requestedAt, giveUpAt, waited]
    properties:
      name: {type: string}
      app: {type: string}
      state: {enum: [queued, granted, failed, cancelled, released]}
      project: {type: string}
      zone: {type: string}
      mig: {type: string}
      vms: {type: integer}
      runFor: {$ref: Duration}
      description: {type: string}
      requestedAt: {$ref: Time}
      giveUpAt: {$ref: Time}
      waited: {$ref: Duration}
      reason: {type: string}
      google:
        type: object
        description: The latest read of it at Google.
        required: [state, id, at]
        properties:
          state: {type: string}
          id: {type: string}
          selfLink: {type: string}
          createdAt: {$ref: Time}
          reason: {type: string}
          at: {$ref: Time}
      grant: {$ref: Grant}
      kept: {type: array, items: {$ref: Grant}}
      mayHaveBeenGranted: {type: boolean}
      lookingOut: {type: boolean}
      successor:
        type: object
        description: The request that waits to replace it.
        required: [project, zone, mig, vms, runFor, requestedBy, giveUpAt]
        properties:
          project: {type: string}
          zone: {type: string}
          mig: {type: string}
          vms: {type: integer}
          runFor: {$ref: Duration}
          requestedBy: {type: string}
          giveUpAt: {$ref: Time}
          error: {$ref: Cause}
      operation: {type: string}
      next: {type: string}
  Grant:
    type: object
    required: [zone, mig, vms, noticedAt, deleteAt, billing, known]
    properties:
      zone: {type: string}
      mig: {type: string}
      vms: {type: integer}
      noticedAt: {$ref: Time}
      deleteAt: {$ref: Time}
      billing: {type: boolean}
      known: {type: boolean, description: Whether Baton can tell which VMs are its own.}
      doubt: {type: string}
      fate: {$ref: Fate}
      instances:
        type: array
        items:
          type: object
          required: [name]
          properties:
            name: {type: string}
            id: {type: string}
            deleteAt: {$ref: Time}
