/** The protocol's methods, run against one world at its sync point. Knows nothing of sockets. */
@NullMarked
package dev.espalier.ecs.internal.service;

import org.jspecify.annotations.NullMarked;
