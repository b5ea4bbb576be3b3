import kombu.pools
import pytest
import redis
import trustme

from plainly.sites.broker import wake_workers
from support.services import redis_server
from support.sites import configured


def test_a_brokers_certificate_must_be_trusted_and_name_it(tmp_path, caplog):
    authority, trusted = trustme.CA(), tmp_path / "authority.pem"
    authority.cert_pem.write_to_path(trusted)
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / "server.pem")
    with redis_server(certificate=tmp_path / "server.pem") as url:
        trusting = f"{url}?ssl_ca_certs={trusted}"

        def messages_after_waking(broker):
            kombu.pools.reset()  # they would reuse a connection with the last URL's options
            with configured({"PLAINLY_BROKER_URL": broker}):
                wake_workers(1)
            return redis.Redis.from_url(trusting).llen("plainly")

        assert messages_after_waking(url) == 0
        assert "CERTIFICATE_VERIFY_FAILED" in caplog.text
        assert messages_after_waking(trusting.replace("127.0.0.1", "localhost")) == 0
        assert "mismatch" in caplog.text
        assert messages_after_waking(trusting) == 1
        with pytest.raises(redis.ConnectionError):  # the cache and the rate limits connect like this
            redis.Redis.from_url(url).ping()
