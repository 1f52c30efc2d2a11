package dev.espalier.editor.scene.importing;

/**
 * A kind of entity that a map's own editor defines: an LDtk entity, or a Tiled class or template.
 *
 * @param group the heading that it is listed under
 * @param type the full name of the component that holds its fields; empty if it has none
 * @param layer the name of the layer that the map has its first one in; empty if that is not known
 * @param scene a scene of one such entity at the origin, whose paths are relative to the map
 */
public record EntityDefinition(String name, String group, String type, String layer, String scene) {}
