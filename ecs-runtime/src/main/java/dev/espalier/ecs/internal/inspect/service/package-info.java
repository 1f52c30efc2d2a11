/** The protocol's methods, run against one world at its sync point. Knows nothing of sockets. */
@NullMarked
package dev.espalier.ecs.internal.inspect.service;

import org.jspecify.annotations.NullMarked;
