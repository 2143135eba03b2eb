package dev.headroom.workload.custom;

import dev.headroom.db.TestServer;

/** The contract on one of the test servers. */
abstract class ServerContract extends CustomContract {
  private final TestServer server;
  private final String procedure;

  ServerContract(TestServer server, String procedure) {
    this.server = server;
    this.procedure = procedure;
  }

  @Override
  String backend() {
    TestServer.Address address = server.address();
    return "url: '%s', user: '%s', password: '%s'"
        .formatted(address.url(), address.user(), address.password());
  }

  @Override
  String procedure() {
    return procedure;
  }
}
