// Serves DynamoDB from memory on a free loopback port, which it prints.
const server = require('dynalite')({ createTableMs: 50 })
server.listen(0, '127.0.0.1', () => console.log(server.address().port))

// The test holds the other end of stdin, so this ends even if the test is killed.
process.stdin.on('end', () => process.exit()).resume()

// dynalite throws if a client is killed half-way through a request. DynamoDB only drops the request.
process.on('uncaughtException', (error) => {
  if (error.code !== 'ECONNRESET') throw error
})
