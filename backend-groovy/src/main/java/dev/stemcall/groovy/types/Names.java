package dev.stemcall.groovy.types;

import dev.stemcall.contract.model.Kind;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.SourceVersion;
import org.apache.groovy.util.BeanUtils;

/** The Groovy names of declared things. One that Groovy or the API has taken gets an underscore behind it. */
public final class Names {
    /** What scripts and generated code use without an import. */
    public static final Set<String> API = words("Host Player Area Entity GameObject Audience Failure Refusal"
            + " ServerRemoteCall ClientRemoteCall NodeRemoteCall AdminRemoteCall HttpRoute RelayGuard On OnTimer OnClient WrapAround"
            + " ClientCalls NodeCalls AllCalls ServerCalls RelayCalls");

    private static final Set<String> KEYWORDS = words("as def in trait threadsafe var yield record sealed permits");
    private static final Set<String> VALUE_TYPES =
            words("Boolean Integer Long Float Double BigInteger Number CharSequence");
    private static final Set<String> ENUM_FIELDS = words("MIN_VALUE MAX_VALUE metaClass");

    /** The methods that every object has, as name and parameter count. */
    private static final Set<String> METHODS = words("clone/0 equals/1 finalize/0 getClass/0 hashCode/0 notify/0"
            + " notifyAll/0 toString/0 wait/0 wait/1 wait/2 getMetaClass/0 setMetaClass/1 getProperty/1 setProperty/2"
            + " invokeMethod/2 methodMissing/2 propertyMissing/1 propertyMissing/2 getAt/1");

    private Names() {}

    static Set<String> words(String words) {
        return Set.of(words.split(" "));
    }

    private static boolean keyword(String name) {
        return KEYWORDS.contains(name) || SourceVersion.isKeyword(name);
    }

    /** Groovy's grammar also wants a capital at the start of a type's name. */
    public static String type(String declared) {
        char first = declared.charAt(0);
        if (!Character.isUpperCase(first)) {
            return (Character.isLowerCase(first)
                            ? Character.toUpperCase(first) + declared.substring(1)
                            : "T" + declared)
                    + "_";
        }
        boolean builtIn = declared.equals(Kind.PLAYER) || declared.equals(Kind.AREA);
        return !builtIn && (API.contains(declared) || VALUE_TYPES.contains(declared)) ? declared + "_" : declared;
    }

    static String variable(String declared) {
        return keyword(declared) ? declared + "_" : declared;
    }

    /** An enum's constant. */
    static String constant(String declared) {
        return ENUM_FIELDS.contains(declared) ? declared + "_" : variable(declared);
    }

    /** A method's name as it is written where the method is declared: a keyword only needs quotes. */
    public static String method(String declared, int parameterCount) {
        if (METHODS.contains(declared + "/" + parameterCount)) {
            return declared + "_";
        }
        return keyword(declared) || !SourceVersion.isIdentifier(declared) ? "'" + declared + "'" : declared;
    }

    /** The declared name that a handler's method stands for. */
    public static String declaredMethod(String name, int parameterCount) {
        String bare = name.endsWith("_") ? name.substring(0, name.length() - 1) : name;
        return METHODS.contains(bare + "/" + parameterCount) ? bare : name;
    }

    /**
     * What follows {@code get} and {@code set} for each of a class's properties. Accessors lose the case of the first
     * letter, so {@code Name} can't have its own beside {@code name}.
     *
     * @param taken the endings that the class has already
     */
    static Map<String, String> accessors(List<String> declared, Set<String> taken) {
        Set<String> used = new HashSet<>(taken);
        used.addAll(List.of("Class", "MetaClass"));
        Map<String, String> accessors = new LinkedHashMap<>();
        for (String name : declared) {
            String accessor = BeanUtils.capitalize(name);
            while (!used.add(accessor)) {
                accessor += "_";
            }
            accessors.put(name, accessor);
        }
        return accessors;
    }
}
