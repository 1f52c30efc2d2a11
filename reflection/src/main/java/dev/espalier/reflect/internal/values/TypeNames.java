package dev.espalier.reflect.internal.values;

/** The names under which files and the protocol know Espalier's own types. */
public final class TypeNames {
    /** The agent's jar relocates its classes, and rewrites every string that looks like one of their names too. */
    private static final String CLASS_ROOT = "dev.espalier.";

    /** The same prefix, built so that relocation leaves it alone. */
    private static final String STORED_ROOT = String.join(".", "dev", "espalier", "");

    private static final String BUILT_IN = STORED_ROOT + "ecs.";

    /** The prefix of the standard components, of which levels are made. */
    public static final String STANDARD = BUILT_IN + "level.";

    public static final String TRANSFORM = STANDARD + "Transform2D";
    public static final String ENTITY_LINK = STANDARD + "EntityLink";
    public static final String SHARED_OBJECTS = BUILT_IN + "SharedObjects";
    public static final String RELATION_PAIRS = BUILT_IN + "relations.RelationPairs";
    public static final String OF_KIND = BUILT_IN + "kinds.OfKind";
    public static final String IN_CLUSTER = BUILT_IN + "clusters.InCluster";
    public static final String ENTITY_UNLOADED = BUILT_IN + "clusters.EntityUnloaded";
    public static final String ENTITY_EVICTED = BUILT_IN + "clusters.EntityEvicted";
    public static final String PREFAB = BUILT_IN + "prefabs.Prefab";
    public static final String PREFAB_INSTANCE = BUILT_IN + "prefabs.PrefabInstance";
    public static final String PREFAB_PART = BUILT_IN + "prefabs.PrefabPart";
    public static final String DISABLED_ITSELF = BUILT_IN + "toggle.DisabledItself";
    public static final String ENTITY_DISABLED = BUILT_IN + "toggle.EntityDisabled";
    public static final String COMPONENTS_DISABLED = BUILT_IN + "toggle.ComponentsDisabled";

    private TypeNames() {}

    /** A class's name as it was before any relocation. */
    public static String unrelocated(String name) {
        return name.startsWith(CLASS_ROOT) ? STORED_ROOT + name.substring(CLASS_ROOT.length()) : name;
    }

    /** Whether a full name is of one of the runtime's own types. */
    public static boolean isBuiltIn(String name) {
        return name.startsWith(BUILT_IN);
    }

    public static boolean isStandard(String name) {
        return name.startsWith(STANDARD);
    }

    /** A name without its package and outer classes. */
    public static String shorten(String name) {
        return name.substring(name.lastIndexOf('.') + 1);
    }
}
