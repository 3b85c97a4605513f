package dev.baton.shared.box;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.baton.shared.Unreadable;
import dev.baton.shared.secrets.SecretStore;
import dev.baton.shared.secrets.Secrets;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.spec.NamedParameterSpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.random.RandomGenerator;

/** The Ed25519 key of the roster. Only the API can read the private half. */
final class RosterKeys {
  private static final String PRIVATE = "roster/private-key";
  private static final String PUBLIC = "roster/public-key";
  private static final String ALGORITHM = "Ed25519";

  private static final int REMEMBERED = 10_000;

  /** A check takes milliseconds and its result never changes, so a process makes each once. */
  private static final Set<Proof> PROVED = ConcurrentHashMap.newKeySet();

  private record Proof(Signed signed, String publicKey) {}

  private RosterKeys() {}

  /** The key is made on first use. Its secret holds both halves, so racers publish the same one. */
  static Signed sign(String entry, SecretStore secrets, RandomGenerator random) {
    String[] pair =
        secrets
            .get(PRIVATE)
            .orElseGet(() -> secrets.putIfAbsent(PRIVATE, newPair(random)))
            .split("\\.", -1);
    try {
      Signature signer = Signature.getInstance(ALGORITHM);
      signer.initSign(
          KeyFactory.getInstance(ALGORITHM)
              .generatePrivate(new PKCS8EncodedKeySpec(decode(pair[0]))));
      signer.update(entry.getBytes(UTF_8));
      String publicKey = pair[pair.length - 1];
      if (!secrets.get(PUBLIC).equals(Optional.of(publicKey))) {
        secrets.put(PUBLIC, publicKey);
      }
      return new Signed(entry, encode(signer.sign()));
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw new Unreadable("the secret " + PRIVATE + " is not a key that Baton made");
    }
  }

  static Optional<String> publicKey(Secrets secrets) {
    return secrets.get(PUBLIC);
  }

  static boolean verifies(Signed signed, String publicKey) {
    Proof proof = new Proof(signed, publicKey);
    if (PROVED.contains(proof)) {
      return true;
    }
    if (!check(signed, publicKey)) {
      return false;
    }
    if (PROVED.size() >= REMEMBERED) {
      PROVED.clear();
    }
    PROVED.add(proof);
    return true;
  }

  private static boolean check(Signed signed, String publicKey) {
    try {
      Signature verifier = Signature.getInstance(ALGORITHM);
      verifier.initVerify(
          KeyFactory.getInstance(ALGORITHM)
              .generatePublic(new X509EncodedKeySpec(decode(publicKey))));
      verifier.update(requireNonNullElse(signed.entry(), "").getBytes(UTF_8));
      return verifier.verify(decode(requireNonNullElse(signed.signature(), "")));
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      return false;
    }
  }

  private static String newPair(RandomGenerator random) {
    try {
      KeyPairGenerator generator = KeyPairGenerator.getInstance(ALGORITHM);
      generator.initialize(
          NamedParameterSpec.ED25519,
          new SecureRandom() {
            private static final long serialVersionUID = 1L;

            @Override
            public void nextBytes(byte[] bytes) {
              random.nextBytes(bytes);
            }
          });
      KeyPair pair = generator.generateKeyPair();
      return encode(pair.getPrivate().getEncoded()) + "." + encode(pair.getPublic().getEncoded());
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every JDK since 15 has Ed25519", e);
    }
  }

  private static String encode(byte[] bytes) {
    return Base64.getEncoder().encodeToString(bytes);
  }

  private static byte[] decode(String text) {
    return Base64.getDecoder().decode(text);
  }
}
