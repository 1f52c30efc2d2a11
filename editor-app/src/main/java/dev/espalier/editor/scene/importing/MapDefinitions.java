package dev.espalier.editor.scene.importing;

import dev.espalier.reflect.schema.TypeDef;
import java.nio.file.Path;
import java.util.List;

/**
 * What the editor of a map defines for its entities.
 *
 * @param types the classes and enums, with their defaults and limits
 * @param warnings about the definitions that could not be read
 */
public record MapDefinitions(Path map, List<EntityDefinition> entities, List<TypeDef> types, List<String> warnings) {}
