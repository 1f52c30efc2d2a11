package dev.espalier.ecs.patch;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a patch did.
 *
 * @param created the handle of each new entity, as text, by its label
 * @param undo the inverse patch; applying it returns the patch that redoes this one
 */
public record PatchResult(Map<String, String> created, List<Edit> undo) {
    public PatchResult {
        created = Collections.unmodifiableMap(new LinkedHashMap<>(created));
        undo = List.copyOf(undo);
    }
}
