package dev.espalier.inspector.internal.engines.common;

import dev.espalier.reflect.Registry;
import dev.espalier.reflect.schema.Schema;

/** An adapter for an engine in which some types, such as tags, have no class of their own. */
public interface StoredTypeDeclarer {
    /** Before a level is loaded, registers those of its types that are of that sort. */
    void declareTypes(Schema level, Registry registry);
}
