package dev.headroom.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headroom.config.model.Address;
import dev.headroom.text.BadInputException;
import io.grpc.ChannelCredentials;
import io.grpc.ServerCredentials;
import io.grpc.netty.shaded.io.grpc.netty.GrpcSslContexts;
import io.grpc.netty.shaded.io.grpc.netty.NettySslContextChannelCredentials;
import io.grpc.netty.shaded.io.grpc.netty.NettySslContextServerCredentials;
import io.grpc.netty.shaded.io.netty.handler.ssl.ClientAuth;
import io.grpc.netty.shaded.io.netty.handler.ssl.SslContext;
import io.grpc.netty.shaded.io.netty.handler.ssl.SslContextBuilder;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;

/**
 * A key file: a private key, its certificate, and the authorities to trust, as PEM in any order.
 * With no authority, the certificate itself is the only one that is trusted.
 */
public final class AgentKey {
  /** A certificate with this name is meant for all agents, so it need name no host. */
  static final String SHARED_NAME = "headroom-fleet";

  private final SslContext forAgent;
  private final SslContext forConsole;
  private final boolean forAllAgents;

  private AgentKey(PrivateKey key, X509Certificate own, List<X509Certificate> authorities)
      throws GeneralSecurityException, IOException {
    List<X509Certificate> chain = chain(own, authorities);
    List<X509Certificate> trusted = authorities.isEmpty() ? List.of(own) : authorities;
    SslContextBuilder agent = GrpcSslContexts.configure(SslContextBuilder.forServer(key, chain));
    forAgent = agent.trustManager(trusted).clientAuth(ClientAuth.REQUIRE).build();
    forConsole = GrpcSslContexts.forClient().keyManager(key, chain).trustManager(trusted).build();
    forAllAgents =
        Stream.ofNullable(own.getSubjectAlternativeNames())
            .flatMap(Collection::stream)
            .anyMatch(name -> name.contains(SHARED_NAME));
  }

  public static AgentKey read(Path file) {
    List<PrivateKey> keys = new ArrayList<>();
    List<X509Certificate> certificates = new ArrayList<>();
    try (PEMParser pem = new PEMParser(new StringReader(textOf(file)))) {
      for (Object item = pem.readObject(); item != null; item = pem.readObject()) {
        if (item instanceof X509CertificateHolder certificate) {
          certificates.add(new JcaX509CertificateConverter().getCertificate(certificate));
        } else if (item instanceof PEMKeyPair pair) {
          keys.add(privateKey(pair.getPrivateKeyInfo()));
        } else if (item instanceof PrivateKeyInfo info) {
          keys.add(privateKey(info));
        }
      }
      if (keys.size() != 1) {
        throw unusable(file, "it must hold one private key, without a passphrase");
      }
      X509Certificate own =
          certificates.stream()
              .filter(certificate -> matches(keys.get(0), certificate))
              .findFirst()
              .orElseThrow(() -> unusable(file, "it holds no certificate for its private key"));
      certificates.removeIf(own::equals);
      if (certificates.isEmpty()
          && !own.getIssuerX500Principal().equals(own.getSubjectX500Principal())) {
        throw unusable(
            file, "it lacks the certificate of its authority, " + own.getIssuerX500Principal());
      }
      return new AgentKey(keys.get(0), own, certificates);
    } catch (IOException
        | GeneralSecurityException
        | IllegalStateException
        | IllegalArgumentException e) {
      // The parser's message could quote the key.
      throw unusable(file, "it is damaged, or its key is neither RSA nor EC");
    }
  }

  private static String textOf(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8).replace("\uFEFF", "");
    } catch (IOException e) {
      throw new BadInputException(
          "cannot read the key file %s; `headroom keygen FILE` makes one, and this account must be able to read it"
              .formatted(file));
    }
  }

  private static BadInputException unusable(Path file, String why) {
    return new BadInputException(
        "%s cannot be used as a key file: %s; `headroom keygen FILE` makes one that can"
            .formatted(file, why));
  }

  private static PrivateKey privateKey(PrivateKeyInfo info)
      throws GeneralSecurityException, IOException {
    boolean rsa =
        info.getPrivateKeyAlgorithm().getAlgorithm().equals(PKCSObjectIdentifiers.rsaEncryption);
    return KeyFactory.getInstance(rsa ? "RSA" : "EC")
        .generatePrivate(new PKCS8EncodedKeySpec(info.getEncoded()));
  }

  private static boolean matches(PrivateKey key, X509Certificate certificate) {
    try {
      Signature signature =
          Signature.getInstance(
              key.getAlgorithm().equals("RSA") ? "SHA256withRSA" : "SHA256withECDSA");
      signature.initSign(key);
      byte[] signed = signature.sign();
      signature.initVerify(certificate.getPublicKey());
      return signature.verify(signed);
    } catch (GeneralSecurityException e) {
      return false;
    }
  }

  /** The chain from a certificate up, as far as the file has its issuers. */
  private static List<X509Certificate> chain(X509Certificate own, List<X509Certificate> others) {
    List<X509Certificate> chain = new ArrayList<>(List.of(own));
    for (X509Certificate issuer : others) {
      if (issuer.getSubjectX500Principal().equals(own.getIssuerX500Principal())) {
        chain.addAll(
            chain(issuer, others.stream().filter(other -> !other.equals(issuer)).toList()));
        break;
      }
    }
    return chain;
  }

  ServerCredentials forAgent() {
    return NettySslContextServerCredentials.create(forAgent);
  }

  ChannelCredentials forConsole() {
    return NettySslContextChannelCredentials.create(forConsole);
  }

  /** The name that the certificate of an agent at this address must have. */
  String expectedOf(Address agent) {
    return forAllAgents ? SHARED_NAME : agent.toString();
  }
}
