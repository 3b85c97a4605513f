tag: Runs
routes:
  GET /v1/runs:
    id: listRuns
    summary: List runs by name
    parameters: [app, limit, cursor]
    gives: {200: {page: runs, of: Run}}
  GET /v1/runs/{name}:
    id: getRun
    summary: Show a run
    gives: {200: Run}
  GET /v1/runs/{name}/versions:
    id: listStateVersions
    summary: List a run's states, newest first
    parameters: [limit, cursor]
    gives: {200: StateVersions}
  GET /v1/runs/{name}/state:
    id: pullState
    summary: Get short-lived URLs for the parts of a state
    parameters:
      - {name: version, in: query, description: "A number, or backup.", schema: {type: string}}
    gives: {200: Download}
  POST /v1/runs/{name}/adoptions:
    id: adoptRun
    summary: Begin to adopt a deployment; then upload its files, and confirm at hand-over
    parameters: [key]
    takes:
      type: object
      required: [recipe, state]
      properties:
        app: {$ref: Name}
        recipe: {$ref: Recipe}
        state: {$ref: State}
        backup: {$ref: File}
        ttl: {$ref: Duration}
        expiresAt: {type: string, description: RFC 3339 or Unix seconds.}
        startedAt: {type: string, description: RFC 3339 or Unix seconds.}
        place: {type: string}
        slot: {type: string, description: "auto, or 1 to 99."}
        check: {type: boolean, description: False skips the plan.}
    gives: {202: Operation}
  POST /v1/runs/{name}/updates:
    id: updateRun
    summary: Replace a run's module and variables
    parameters: [key]
    takes:
      type: object
      required: [recipe]
      properties:
        recipe: {$ref: Recipe}
        check: {type: boolean}
    gives: {202: Operation}
  POST /v1/runs/{name}/pushes:
    id: pushState
    summary: Replace a run's state by a later one
    parameters: [key]
    takes:
      type: object
      required: [state]
      properties:
        state: {$ref: State}
    gives: {202: Operation}
  POST /v1/runs/{name}/uploads:
    id: signUploads
    summary: Get short-lived URLs for the files of an adoption, update or push
    takes:
      type: object
      required: [operation, parts]
      properties:
        operation: {type: string}
        parts: {$ref: Texts}
    gives: {200: Links}
  POST /v1/runs/{name}/confirmation:
    id: confirmHandOver
    summary: Say that the folder now points at Baton
    takes:
      type: object
      required: [operation]
      properties:
        operation: {type: string}
    gives: {202: Operation}
  POST /v1/runs/{name}/checks:
    id: checkRun
    summary: Prove that a run could be destroyed
    parameters: [key]
    takes: JobRequest
    gives: {202: Operation}
  POST /v1/runs/{name}/downs:
    id: destroyRun
    summary: Destroy a run
    parameters: [key]
    takes: JobRequest
    gives: {202: Operation}
  POST /v1/runs/{name}/extensions:
    id: extendRun
    summary: Put off a run's expiry
    parameters: [key]
    takes:
      type: object
      required: [by]
      properties:
        by: {$ref: Duration}
    gives: {200: Run}
  POST /v1/runs/{name}/unlock:
    id: unlockRun
    summary: Release the lock that a killed Terraform left
    takes:
      type: object
      required: [id]
      properties:
        id: {type: string}
    gives: {200: Run}
  POST /v1/reaps:
    id: reap
    summary: Destroy the runs that have expired, and look for orphans
    parameters: [key]
    takes:
      type: object
      properties:
        dryRun: {type: boolean}
    gives: {202: Operation}
  GET /v1/runs/{name}/backends/{id}/state:
    id: readBackendState
    summary: Terraform's http backend reads the state, with the token as its Basic password
    gives: {200: Terraform}
  POST /v1/runs/{name}/backends/{id}/state:
    id: writeBackendState
    summary: Terraform's http backend saves a state
    parameters:
      - {name: ID, in: query, description: The lock that it holds., schema: {type: string}}
    takes: Terraform
    gives: {200: Nothing}
  POST /v1/runs/{name}/backends/{id}/lock:
    id: lockBackend
    summary: Terraform's http backend takes the lock
    takes: Terraform
    gives: {200: Nothing, 423: Terraform}
  DELETE /v1/runs/{name}/backends/{id}/lock:
    id: unlockBackend
    summary: Terraform's http backend releases the lock
    takes: Terraform
    gives: {200: Nothing}
  POST /v1/runner/begin:
    id: beginJob
    summary: A runner takes its job
    takes:
      type: object
      required: [runner]
      properties:
        runner: {type: string}
    gives: {200: Job}
  POST /v1/runner/progress:
    id: tellProgress
    summary: A runner shows a sign of life, and adds to the timeline
    takes:
      type: object
      required: [sequence]
      properties:
        sequence: {type: integer}
        lines: {$ref: Texts}
    gives: {200: Nothing}
  POST /v1/runner/destroying:
    id: beginDestroying
    summary: A runner says that it is about to destroy
    gives: {200: Nothing}
  POST /v1/runner/uploads:
    id: signJobUploads
    summary: A runner gets short-lived URLs for a state's parts
    takes:
      type: object
      required: [parts]
      properties:
        parts: {$ref: Texts}
    gives: {200: Links}
  PUT /v1/runner/state:
    id: saveJobState
    summary: A runner saves the state that it has uploaded
    takes: State
    gives: {200: Nothing}
  PUT /v1/runner/report:
    id: reportJob
    summary: A runner says how its job ended
    takes:
      type: object
      required: [result]
      properties:
        result: {enum: [DONE, ALL_GONE, PREVENT_DESTROY, UNFIT, INTERRUPTED, FAILED]}
        planned: {type: integer}
        message: {type: string}
    gives: {200: Nothing}
schemas:
  App:
    properties:
      runs:
        type: array
        items:
          type: object
          required: [name, status]
          properties:
            name: {type: string}
            status: {$ref: RunStatus}
            expiresAt: {$ref: Time}
            next: {type: string}
      moreRuns: {type: integer}
  Terraform: {type: object, description: As Terraform's http backend defines it.}
  RunStatus: {enum: [adopting, ready, stopping, failed, absent]}
  JobRequest:
    type: object
    properties:
      vars: {$ref: TextsByName}
      place: {type: string, description: It is refused if the run is in another place.}
      app: {$ref: Name}
  File:
    type: object
    required: [sha256, bytes, parts]
    properties:
      sha256: {type: string}
      bytes: {type: integer, maximum: 134217728}
      parts: {$ref: Texts, description: The SHA-256 of each part of 8 MiB.}
  Download:
    type: object
    required: [file, urls]
    properties:
      file: {$ref: File}
      urls: {$ref: Texts}
  Links:
    type: object
    required: [put, get]
    properties:
      put: {$ref: Texts}
      get: {$ref: Texts}
  State:
    type: object
    required: [file, facts]
    properties:
      file: {$ref: File}
      facts:
        type: object
        required: [lineage, serial]
        properties:
          format: {type: integer}
          lineage: {type: string}
          serial: {type: integer}
          resources: {type: integer}
          tainted: {type: integer}
  Recipe:
    type: object
    required: [module, directory, source, variables, inputs]
    properties:
      module: {$ref: File, description: A zip.}
      directory: {type: string, description: The module's folder in the zip.}
      source: {type: string}
      variables: {$ref: File, description: JSON for -var-file.}
      inputs:
        type: object
        description: Names of variables.
        properties:
          declared: {$ref: Texts}
          sensitive: {$ref: Texts}
          recorded: {$ref: Texts}
          secret: {$ref: Texts}
          missing: {$ref: Texts}
      env: {$ref: TextsByName}
      secretEnv: {$ref: Texts}
      roleArn: {type: string}
  Job:
    type: object
    required: [app, run, destroy, module, directory, variables, state, timeout]
    properties:
      app: {type: string}
      run: {type: string}
      destroy: {type: boolean}
      acceptGone: {type: boolean}
      module: {$ref: Download}
      directory: {type: string}
      variables: {$ref: Download}
      state: {$ref: Download}
      env: {$ref: TextsByName}
      secretEnv: {$ref: TextsByName}
      roleArn: {type: string}
      timeout: {type: string, format: duration}
  StateVersions:
    type: object
    required: [versions, backup]
    properties:
      backup: {type: boolean}
      versions:
        type: array
        items:
          type: object
          required: [version, serial, resources, bytes, sha256, savedAt, savedBy]
          properties:
            version: {type: integer}
            serial: {type: integer}
            resources: {type: integer}
            bytes: {type: integer}
            sha256: {type: string}
            savedAt: {$ref: Time}
            savedBy: {type: string}
      nextCursor: {type: string}
  Run:
    type: object
    required: [name, app, status, health, lineage, serial, resources, startedAt, module]
    properties:
      name: {type: string}
      app: {type: string}
      status: {$ref: RunStatus}
      health: {enum: [running, unhealthy, empty]}
      lineage: {type: string}
      serial: {type: integer}
      resources: {type: integer, description: Managed instances.}
      tainted: {type: integer}
      stateFormat: {type: integer}
      stateVersion: {type: integer}
      stateSha256: {type: string}
      place: {type: string}
      slot: {type: integer}
      startedAt: {$ref: Time}
      expiresAt: {$ref: Time}
      retryAt: {$ref: Time}
      module:
        type: object
        properties:
          source: {type: string}
          directory: {type: string}
          sha256: {type: string}
      variables: {$ref: Texts}
      secretVars: {$ref: Texts}
      env: {$ref: TextsByName}
      secretEnv: {$ref: Texts}
      roleArn: {type: string}
      backend:
        type: object
        description: The paths for Terraform's http backend.
        properties:
          state: {type: string}
          lock: {type: string}
      operation: {type: string}
      lock:
        type: object
        required: [id, who, operation, since]
        properties:
          id: {type: string}
          who: {type: string}
          operation: {type: string}
          since: {$ref: Time}
      last:
        type: object
        required: [operation, kind, outcome, at]
        properties:
          operation: {type: string}
          kind: {type: string}
          outcome: {type: string}
          code: {type: string}
          at: {$ref: Time}
      next: {type: string}
