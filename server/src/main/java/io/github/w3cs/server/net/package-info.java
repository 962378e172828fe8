/** Sockets, certificates and WebTransport, on Netty. It knows nothing of viewers or tokens. */
@NullMarked
package io.github.w3cs.server.net;

import org.jspecify.annotations.NullMarked;
