tag: Console
routes:
  POST /v1/console/links:
    id: createConsoleLink
    summary: Make a link that signs one browser in as the caller, within 2 minutes
    gives:
      201:
        type: object
        required: [path, expiresAt]
        properties:
          path: {type: string, description: What follows the API's URL. Its fragment holds the code.}
          expiresAt: {$ref: Time}
  POST /v1/console/session:
    id: signIn
    summary: Trade a link's code, sent as the token, for a session's token
    gives:
      201:
        type: object
        required: [token, expiresAt]
        properties:
          token: {type: string}
          expiresAt: {$ref: Time}
  DELETE /v1/console/session:
    id: signOut
    summary: End the session whose token is sent
    gives: {200: Nothing}
